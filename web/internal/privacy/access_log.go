package privacy

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strconv"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/internal/accesslog"
	"domicile/internal/listing"
	"domicile/projections"
	"domicile/web/internal/form"
	"domicile/web/internal/lists"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

type accessLogView struct {
	*lists.Filters
	projections.Page[projections.Look]
	fresh           projections.Freshness
	months          int
	person, account string // the names of those that the filters have chosen
}

func (s server) accessLog(w http.ResponseWriter, r *http.Request, f *lists.Filters, query projections.AccessLogQuery) (err error) {
	v := accessLogView{Filters: f}
	if v.months, err = s.Vault.AccessLog().Months(r.Context()); err != nil {
		return err
	}
	if f.Valid() {
		if v.Page, v.fresh, err = s.Reader.AccessLog(r.Context(), query); err != nil {
			return err
		}
	}
	if v.person, err = s.personName(r.Context(), f.Env, query.Person); err != nil {
		return err
	}
	if v.account, err = s.accountName(r.Context(), f.Env, query.Account); err != nil {
		return err
	}
	return page.Render(w, r, f.Status(), accessLogPage(v))
}

func (s server) personName(ctx context.Context, env ui.Env, id uuid.UUID) (string, error) {
	if id == uuid.Nil {
		return "", nil
	}
	chronicle, _, err := s.Reader.History(ctx, id)
	if errors.Is(err, projections.ErrNotFound) || errors.Is(err, projections.ErrErased) {
		return env.Text("value.unknown"), nil
	} else if err != nil {
		return "", err
	}
	return page.NameWords(env, chronicle.Person()), nil
}

func (s server) accountName(ctx context.Context, env ui.Env, id uuid.NullUUID) (string, error) {
	switch {
	case !id.Valid:
		return "", nil
	case id.UUID == uuid.Nil:
		return env.Text("exports.command_line"), nil
	}
	found, err := s.Reader.Account(ctx, id.UUID, env.Today)
	if errors.Is(err, projections.ErrNotFound) {
		return env.Text("value.unknown"), nil
	}
	return cmp.Or(found.FullName, found.Name), err
}

// chosenOrAll lets the user drop a filter that a link has set.
func (v accessLogView) chosenOrAll(filter, name string) []ui.Option {
	return []ui.Option{{Label: v.Env.Text("filter.all")}, {Value: v.Get(filter), Label: name}}
}

func (v accessLogView) whatOptions() []ui.Option {
	options := []ui.Option{{Label: v.Env.Text("filter.all")}}
	for _, what := range []accesslog.What{accesslog.Opened, accesslog.Protected} {
		options = append(options, ui.Option{Value: string(what), Label: lookWords(v.Env, what)})
	}
	return options
}

// narrowed is the first page of this list, with one more filter.
func (v accessLogView) narrowed(filter string, id uuid.UUID) string {
	return v.Env.Here(filter, id.String(), "after", "", "before", "", "stored", "")
}

func lookWords(env ui.Env, what accesslog.What) string {
	if what == accesslog.Protected {
		return env.Text("looks.protected")
	}
	return env.Text("looks.opened")
}

var accessLogPeriodForm = form.Kind{
	Name: "access-log-period", Path: listing.AccessLog.Path + "/period", Reason: form.NoReason,
	Topic: &form.Topic{
		Section: "/accounts", Trail: form.Below("looks.title", listing.AccessLog.Path),
		Read: func(ctx context.Context, s *page.Server, f *form.Form) error {
			months, err := s.Vault.AccessLog().Months(ctx)
			f.Keep(&months)
			return err
		},
	},
	Prefill: func(f *form.Form) bool {
		f.Set("months", strconv.Itoa(*form.Kept[int](f)))
		return true
	},
	Fields: func(f *form.Form) templ.Component {
		return f.Input(ui.Field{Name: "months", Hint: f.OwnText("months_hint"), Short: true, Keyboard: "numeric"})
	},
	Send: func(ctx context.Context, s *page.Server, f *form.Form) (commands.Outcome, error) {
		months, err := s.Vault.AccessLog().SetMonths(ctx, s.Log, f.Env.User.Account, f.Get("months"))
		if err == nil { // the link names what was saved, so the page does not confirm what another admin has replaced
			err = form.Elsewhere(listing.AccessLog.Path + "?stored=" + strconv.Itoa(months))
		}
		return commands.Outcome{}, err
	},
}
