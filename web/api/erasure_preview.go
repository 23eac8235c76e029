package api

import (
	"context"
	"net/http"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/erasure"
	"domicile/internal/payroll"
	"domicile/projections"
	"domicile/web/api/internal/param"
)

type erasurePreview struct {
	People []commands.Leaver `json:"people" doc:"Who would be erased, with the versions to send."`
	Next   orNull[string]    `json:"next" doc:"Pass it as after for further leavers. Null on the last page."`

	Doubles  int      `json:"retracted_registrations" doc:"Of the same people. They go along, as do the next four."`
	Requests int      `json:"requests"`
	Remarks  int      `json:"reasons" doc:"Reasons and notes in other records that name the people."`
	Files    int      `json:"file_names"`
	Accounts []string `json:"accounts"`

	KeptAccounts []string         `json:"kept_accounts" doc:"They were theirs once, and stay."`
	Remnants     []erasureRemnant `json:"stays" doc:"Texts in other records that name the people or have their family name, and are not removed."`
	MoreRemnants bool             `json:"more_stays" doc:"There are more than are listed."`
	Unsearched   int              `json:"protected_left_out" doc:"The addresses and reasons of so many protected people were not searched, since the token may not see them."`
	Payroll      []payrollNumber  `json:"payroll" doc:"Whom payroll has, as it was last given them. Its next hand-over will have only their ids."`

	Merged []uuid.UUID `json:"merged_records" doc:"The further records that merges have made one with theirs. They go along."`
}

type erasureRemnant struct {
	PersonID  orNull[uuid.UUID] `json:"person_id" doc:"Whose record has the text. Null for an account that is nobody's."`
	Number    string            `json:"number"`
	Account   orNull[string]    `json:"account" doc:"The user name, if the text is in an account."`
	LegalHold bool              `json:"legal_hold"`
	Field     erasure.Field     `json:"field" doc:"name, email, address, reason, custom, or the name of another fact, such as department."`
	Text      string            `json:"text"`
}

type payrollNumber struct {
	PersonID     uuid.UUID `json:"person_id"`
	Number       string    `json:"number"`
	PayrollGroup string    `json:"payroll_group"`
}

func (s *server) erasurePreviews() {
	admin := func(path, summary string) operation { return operation{path, account.Admin, summary} }
	get(s, "preview-erasure", admin("/people/{id}/erase/preview", "Say what erasing a person would take along and leave, and whether payroll has them"),
		long(s, func(ctx context.Context, id uuid.UUID) (erasurePreview, error) {
			history, _, err := s.Reader.History(ctx, id)
			if err != nil {
				return erasurePreview{}, err
			}
			return s.previewErasure(ctx, []commands.Leaver{{Person: id, Version: history.Person().Version()}}, "")
		}))
	serve(s, http.MethodGet, "preview-erase-leavers", http.StatusOK, admin("/retention/erase/preview", "Preview erasing a page of the leavers who are due"),
		long(s, func(ctx context.Context, in *param.Paging) (erasurePreview, error) {
			due, err := s.Reader.Retention(ctx, projections.RetentionQuery{Today: s.today(ctx), Erasable: true, Paging: in.Page()})
			if err != nil {
				return erasurePreview{}, err
			}
			people := each(due.Items, func(l projections.Leaver) commands.Leaver {
				return commands.Leaver{Person: l.Person, Version: l.Version}
			})
			return s.previewErasure(ctx, people, due.Next)
		}))
}

func (s *server) previewErasure(ctx context.Context, people []commands.Leaver, next string) (erasurePreview, error) {
	e, err := s.Commands.PreviewErasure(ctx, userOf(ctx).Account, each(people, func(l commands.Leaver) commands.Command {
		return commands.ErasePerson{Target: commands.Target{Person: l.Person, Version: l.Version}}
	})...)
	return erasurePreview{
		Merged: each(e.Merged, func(r erasure.Record) uuid.UUID { return r.Person }),
		People: people, Next: nullable(next),
		Doubles: e.Doubles, Requests: e.Requests, Remarks: e.Remarks, Files: e.Files, Accounts: append([]string{}, e.Accounts...),
		KeptAccounts: append([]string{}, e.Kept...), MoreRemnants: e.MoreRemnants, Unsearched: e.Unsearched,
		Remnants: each(e.Remnants, func(r erasure.Remnant) erasureRemnant {
			return erasureRemnant{nullable(r.Person), r.Number, nullable(r.Account), r.Held, r.Field, r.Text}
		}),
		Payroll: each(e.Payroll, func(k payroll.Known) payrollNumber { return payrollNumber{k.Person, k.Number, k.Group} }),
	}, err
}
