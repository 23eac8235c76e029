package web

import (
	"bytes"
	"cmp"
	"net/http"
	"slices"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/projections"
	"domicile/web/api"
	"domicile/web/ui"
)

// exportPerson is noted in the list of exports. If it cannot be, there is no file.
func (s *server) exportPerson(w http.ResponseWriter, r *http.Request) error {
	id, err := routeID(r)
	if err != nil {
		return err
	}
	file, err := s.dossier(r, id)
	if err == nil && r.Method != http.MethodHead {
		options := commands.Options{Actor: ui.In(r.Context()).User.Account}
		_, err = s.commands.Do(r.Context(), commands.NoteExport{Options: options, List: "dossier", Format: file.format, Rows: 1})
	}
	if err == nil {
		file.send(w, r)
	}
	return err
}

// exportMe takes no id, so there is none to change. Nobody has to account for reading their own data, so it is not noted.
func (s *server) exportMe(w http.ResponseWriter, r *http.Request) error {
	file, err := s.dossier(r, ui.In(r.Context()).User.Person)
	if err == nil {
		file.send(w, r)
	}
	return err
}

type dossierFile struct {
	format, contentType string
	content             []byte
}

func (s *server) dossier(r *http.Request, person uuid.UUID) (file dossierFile, _ error) {
	env := ui.In(r.Context())
	d, err := s.reader.Dossier(r.Context(), person, env.Today)
	if err != nil {
		return file, err
	}
	switch file.format = cmp.Or(r.URL.Query().Get("format"), "html"); file.format {
	case "json":
		file.contentType = "application/json"
		file.content, err = api.DossierJSON(d, env.Today)
	case "html":
		var page bytes.Buffer
		err = dossierDocument(d, personView{Person: d.Record.Person(), env: env}).Render(r.Context(), &page)
		file.contentType, file.content = "text/html; charset=utf-8", page.Bytes()
	default:
		err = statusError(http.StatusBadRequest)
	}
	return file, err
}

// send names nobody in the file's name, which outlives the file in a browser's list of downloads.
func (f dossierFile) send(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", f.contentType)
	w.Header().Set("Content-Disposition", `attachment; filename="personal-data-`+ui.In(r.Context()).Today.String()+"."+f.format+`"`)
	_, _ = w.Write(f.content) // a client that has gone needs no answer
}

// residences lists every wording, newest first, as the other details are.
func (v personView) residences() (list []detail) {
	for _, r := range v.Timeline() {
		for i, w := range r.Wordings {
			d := detail{value: addressWords(v.env, w.Address), period: v.stay(r)}
			if i > 0 {
				d.period = v.env.Text("person.renamed", "Day", v.env.Date(w.Period.First))
			}
			list = append(list, d)
		}
	}
	slices.Reverse(list)
	return list
}

func (v personView) assignments() []detail {
	return details(v, v.Assignments(), func(a domain.Assignment) string { return assignmentWords(v.env, a) }, "")
}

// accountFacts leaves out what is empty.
func accountFacts(env ui.Env, a projections.Account) []comparison {
	var role string
	if a.Role != "" { // a former account has none
		role = roleWords(env, a.Role)
	}
	return slices.DeleteFunc([]comparison{
		{label: env.Text("label.user_name"), new: a.Name},
		{label: env.Text("label.full_name"), new: a.FullName},
		{label: env.Text("label.role"), new: role},
		{label: env.Text("label.last_sign_in"), new: lastSignIn(env, a)},
	}, func(c comparison) bool { return c.new == "" })
}
