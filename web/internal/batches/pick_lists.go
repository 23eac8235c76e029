package batches

import (
	"net/http"
	"net/url"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/listing"
	"domicile/internal/picklist"
	"domicile/internal/repair"
	"domicile/projections"
	"domicile/web/internal/lists"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

const relabelPath = page.RepairsPath + "/relabel"

// pickList is the values of one fact that are on a page.
type pickList struct {
	fact   domain.Fact
	values []projections.PickValue
}

func (s server) pickLists(w http.ResponseWriter, r *http.Request, f *lists.Filters, query projections.PickListsQuery) error {
	if !f.Valid() {
		return page.StatusError(http.StatusNotFound)
	}
	query.Limit = 500 // so that the lists of nearly every office are on one page
	found, fresh, err := s.Reader.PickLists(r.Context(), query)
	if err != nil {
		return err
	}
	var all []pickList
	for _, v := range found.Items {
		if fact, _ := picklist.Fact(v.Fact); len(all) == 0 || all[len(all)-1].fact.Name != v.Fact {
			all = append(all, pickList{fact: fact})
		}
		all[len(all)-1].values = append(all[len(all)-1].values, v)
	}
	return page.Render(w, r, http.StatusOK, pickListsPage(all, found, fresh))
}

func relabelURL(v projections.PickValue) string {
	query := url.Values{"fact": {v.Fact}, "value": {v.Value}}
	if v.NowCalled != "" {
		query.Set("new_value", v.NowCalled)
	}
	return relabelPath + "?" + query.Encode()
}

func peopleURL(v projections.PickValue) string {
	return "/people?" + url.Values{v.Fact: {v.Value}}.Encode()
}

func (s server) readRelabel(r *http.Request, v *repairView) (err error) {
	asked := repair.Relabel{Fact: v.Get("fact"), From: v.Get("value"), To: v.Get("new_value")}
	fact, known := picklist.Fact(asked.Fact)
	if !known || asked.From == "" {
		return page.StatusError(http.StatusNotFound)
	}
	v.request, v.trail = asked, []ui.Link{{Text: v.Env.Text("pick-lists.title"), URL: listing.PickLists.Path}}
	v.question = relabelQuestion(v, fact)
	v.Choices, err = s.Reader.Choices(r.Context())
	return err
}

// subjectWords says what a relabelling was understood as, which the plan knows.
func (v *repairView) subjectWords() string {
	asked := v.plan.Relabelling
	if asked == nil {
		return v.subject
	}
	key := "repair.relabel.subject"
	if asked.Unites {
		key = "repair.relabel.subject_union"
	}
	return v.Env.Text(key, "Label", v.Env.Label(asked.Fact), "From", asked.From, "To", asked.To)
}

// mayUndo keeps what an admin has renamed for everyone in an admin's hands.
func (s server) mayUndo(r *http.Request, id uuid.UUID) (bool, error) {
	if user := ui.In(r.Context()).User; user.May(account.Admin) || !user.May(account.Editor) {
		return user.May(account.Admin), nil
	}
	relabels, err := s.Repairer.Relabels(r.Context(), id)
	return !relabels, err
}
