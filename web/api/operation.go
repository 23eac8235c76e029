package api

import (
	"context"
	"net/http"
	"reflect"
	"strings"

	"domicile/web/internal/deadline"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/casing"
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/account"
)

// operation says where something is served, and to whom.
type operation struct {
	path    string
	role    account.Role // the least that may call it
	summary string
}

type answer[T any] struct{ Body T }

func (op operation) document(method, id string, status int, options ...func(*huma.Operation)) huma.Operation {
	failures := []int{http.StatusUnauthorized, http.StatusForbidden, http.StatusTooManyRequests, http.StatusServiceUnavailable}
	if strings.Contains(op.path, "{id}") {
		failures = append(failures, http.StatusNotFound)
	}
	if strings.HasPrefix(op.path, "/people/{id}") {
		failures = append(failures, http.StatusGone)
	}
	if method == http.MethodPost {
		failures = append(failures, http.StatusBadRequest, http.StatusRequestTimeout, http.StatusConflict,
			http.StatusRequestEntityTooLarge, http.StatusUnsupportedMediaType)
	}
	documented := huma.Operation{
		Method: method, Path: prefix + op.path, OperationID: id, Summary: op.summary, Tags: strings.Split(op.path, "/")[1:2],
		Security: needs(op.role), DefaultStatus: status, Errors: failures, MaxBodyBytes: maxBody, BodyReadTimeout: bodyTimeout,
	}
	for _, option := range options {
		option(&documented)
	}
	return documented
}

func serve[In, Out any](s *server, method, id string, status int, op operation, handle func(context.Context, *In) (Out, error), options ...func(*huma.Operation)) {
	huma.Register(s.api, op.document(method, id, status, options...), func(ctx context.Context, in *In) (*answer[Out], error) {
		if method == http.MethodPost {
			restarted, cancel := deadline.Restart(ctx, requestTimeout)
			defer cancel()
			ctx = restarted
		}
		out, err := handle(ctx, in)
		return &answer[Out]{out}, err
	})
}

type idInput struct {
	ID uuid.UUID `path:"id"`
}

// get serves the one thing that a path names.
func get[Out any](s *server, id string, op operation, read func(context.Context, uuid.UUID) (Out, error)) {
	serve(s, http.MethodGet, id, http.StatusOK, op, func(ctx context.Context, in *idInput) (Out, error) { return read(ctx, in.ID) })
}

type createInput[C any] struct {
	Key  string `header:"Idempotency-Key" maxLength:"255" doc:"A repeat with the same key and body gets the first answer, and changes nothing."`
	Body *C
}

type changeInput[C any] struct {
	ID   uuid.UUID `path:"id"`
	Key  string    `header:"Idempotency-Key" maxLength:"255" doc:"A repeat with the same key and body gets the first answer, and changes nothing."`
	Body *C
}

// create serves a command that makes something new. options finds them in the command.
func create[C, Out any](s *server, op operation, options func(*C) *commands.Options, send func(context.Context, C) (Out, error)) {
	serve(s, http.MethodPost, commandID[C](), http.StatusCreated, op, func(ctx context.Context, in *createInput[C]) (Out, error) {
		c := orEmpty(in.Body)
		sign(ctx, options(c), in.Key)
		return send(ctx, *c)
	})
}

// change serves a command under its name, below the path of what it changes. aim finds that id and the options in the command.
func change[C interface{ Name() string }, Out any](s *server, op operation,
	aim func(*C) (*uuid.UUID, *commands.Options), send func(context.Context, C) (Out, error),
) {
	op.path += "/" + (*new(C)).Name()
	serve(s, http.MethodPost, commandID[C](), http.StatusOK, op, func(ctx context.Context, in *changeInput[C]) (Out, error) {
		c := orEmpty(in.Body)
		subject, options := aim(c)
		*subject = in.ID
		sign(ctx, options, in.Key)
		return send(ctx, *c)
	})
}

// commandID calls the operation of commands.MovePerson "move-person".
func commandID[C any]() string { return casing.Kebab(reflect.TypeFor[C]().Name()) }

// orEmpty lets a command that needs no fields do without a body.
func orEmpty[C any](body *C) *C {
	if body == nil {
		return new(C)
	}
	return body
}

func sign(ctx context.Context, options *commands.Options, key string) {
	options.Actor, options.Key = userOf(ctx).Account, key
}
