package web

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/internal/auth"
	"domicile/web/ui"
)

func submitted(r *http.Request, kind formKind) (*form, error) {
	values, err := posted(r)
	if err != nil {
		return nil, err
	}
	return newForm(r, kind, values)
}

func (s *server) submitForm(kind formKind) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		f, err := submitted(r, kind)
		if err != nil {
			return err
		}
		if onlyRedraws(f.Values) {
			return s.showAgain(w, r, f, nil)
		}
		saved, err := s.send(r, f)
		if page, ok := errors.AsType[elsewhere](err); ok {
			return s.goOn(w, r, string(page), 0)
		} else if err != nil {
			return s.showAgain(w, r, f, err)
		}
		return s.confirm(w, r, f, saved)
	}
}

// onlyRedraws means that a form was sent to get it back in another language, or with another country's fields.
func onlyRedraws(values url.Values) bool { return values.Has("lang") || values.Has("relayout") }

// confirm answers a form that is saved.
func (s *server) confirm(w http.ResponseWriter, r *http.Request, f *form, saved commands.Outcome) error {
	s.keepTokens(w, r, saved.Tokens)
	if f.kind.reveals {
		// The secret cannot be shown later, so the page does without its owner's name if need be.
		if err := s.readAccount(r.Context(), f, saved.ID); err != nil {
			s.logFailure(r, err)
		}
		return render(w, r, http.StatusOK, secretPage(f, saved, s.url.String()))
	}

	location, awaited := fmt.Sprintf("%s?saved=%d", f.back(), saved.Position), int64(0)
	if next := f.kind.about().next; next != nil {
		location = next(saved)
	}
	if f.kind.about().reported {
		awaited = saved.Position
	}
	return s.goOn(w, r, location, awaited)
}

func (s *server) send(r *http.Request, f *form) (commands.Outcome, error) {
	if f.kind.send != nil {
		return f.kind.send(r.Context(), s, f)
	}
	if f.kind.action != nil {
		return s.commands.Do(r.Context(), f.kind.action(f))
	}
	receipt, err := s.commands.Send(r.Context(), f.kind.command(f))
	return commands.Outcome{ID: receipt.Person, Position: receipt.Position}, err
}

// goOn leads to a page once the reports have reached a position. The script waits for them itself.
func (s *server) goOn(w http.ResponseWriter, r *http.Request, location string, position int64) error {
	if r.Header.Get("Accept") == "application/json" {
		return sendJSON(w, struct {
			Position int64  `json:"position"`
			Location string `json:"location"`
		}{position, location})
	}
	s.reader.Await(r.Context(), position, patience)
	http.Redirect(w, r, location, http.StatusSeeOther)
	return nil
}

// showAgain answers with the form as it was typed, and says why it was not saved.
func (s *server) showAgain(w http.ResponseWriter, r *http.Request, f *form, cause error) error {
	if errors.Is(cause, commands.ErrNotFound) || errors.Is(cause, commands.ErrErased) || errors.Is(cause, auth.ErrUnknownToken) {
		return cause
	}
	// Whatever else fails, the typing goes back to the user.
	if !errors.Is(cause, commands.ErrUnconfirmed) {
		if err := s.readContext(r, f); statusOf(err) >= http.StatusInternalServerError {
			s.logFailure(r, err)
		}
	}
	return render(w, r, s.explain(w, r, f, cause), formPage(f))
}

// keepTyping gives a stranger back what they sent, and nothing that the register knows.
func (s *server) keepTyping(kind formKind) stranger {
	return func(w http.ResponseWriter, r *http.Request, cause error) error {
		f, err := submitted(r, kind)
		if err != nil {
			return err
		}
		if kind.signsIn && errors.Is(cause, errSignedOut) { // perhaps by this very form, a moment ago
			opened := *f
			opened.env.User.Account, _ = uuid.Parse(f.Get(ui.Opener))
			if saved, found, err := s.commands.SignInAgain(r.Context(), kind.action(&opened)); err != nil {
				cause = err
			} else if found {
				return s.confirm(w, r, f, saved)
			}
		}
		return render(w, r, s.explain(w, r, f, cause), formPage(f))
	}
}
