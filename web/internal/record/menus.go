package record

import (
	"slices"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/web/internal/history"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

// Action links to a command's form under a label.
func (v View) Action(label, command, item string) ui.Link {
	return ui.Link{Text: v.Env.Text(label), URL: page.FormURL(v.ID(), command, item)}
}

// Actions links to the forms of commands about one item, or about none, each under its title.
func (v View) Actions(item uuid.UUID, commands ...string) (links []ui.Link) {
	for _, command := range commands {
		links = append(links, v.Action(command+".title", command, item.String()))
	}
	return links
}

// changeMenu has what can happen to the details, and then what can be wrong with them.
func (v View) changeMenu() []ui.MenuGroup {
	changes := []string{"set-postal-address", "transfer", v.nextEmploymentStep(), "change-name", "change-email", "change-contact", "change-number"}
	mistakes := []string{"correct-details", "merge", "retract-registration"}
	lacksRight := func(command string) bool {
		return v.Chronicle.Withheld && (command == "set-postal-address" || command == "merge") || v.Guarded() && command == "change-email"
	}
	changes, mistakes = slices.DeleteFunc(changes, lacksRight), slices.DeleteFunc(mistakes, lacksRight)
	if len(v.Env.Fields().Facts()) > 0 {
		changes = append(changes, "change-custom-fields")
	}
	return []ui.MenuGroup{
		{Heading: v.Env.Text("person.something_changed"), Links: v.Actions(uuid.Nil, changes...)},
		{Heading: v.Env.Text("person.something_wrong"), Links: v.Actions(uuid.Nil, mistakes...)},
	}
}

// Guarded reports whether the person is protected from the user, who must then have no way into their account.
func (v View) Guarded() bool { return v.Chronicle.Protected && v.Chronicle.Withheld }

// mayUndo leaves out what the user lacks the right for.
func (v View) mayUndo(s history.Story) bool {
	merges := domain.MergePartner(s.Event) != uuid.Nil
	if merges && v.Chronicle.Withheld || v.Guarded() && s.Event.Type() == (domain.PersonProtected{}).Type() {
		return false
	}
	return s.Undoable() && v.Editable() && (v.MergedInto() == uuid.Nil || merges)
}

func (v View) nextEmploymentStep() string {
	if all := v.Employments(); len(all) > 0 && all[len(all)-1].LeftOn.IsZero() {
		return "end-employment"
	}
	return "resume-employment"
}

func (v View) residenceActions(r domain.Residence) []ui.Link {
	date, retract := "correct-move-date.title", "retract-move.title"
	if r.Since.IsZero() {
		date = "person.supply_day"
	}
	if r.ID == v.Stays[0].ID { // no move led there
		retract = "person.never_lived"
	}
	return append([]ui.Link{
		v.Action("correct-address.title", "correct-address", r.Wordings[0].ID.String()),
		v.Action(date, "correct-move-date", r.ID.String()),
		v.Action("rename-address.title", "rename-address", r.ID.String()),
		v.Action(retract, "retract-move", r.ID.String()),
	}, v.Added.forItem[r.ID]...)
}

// HasMenuFor reports whether the page has an entry for an address, to whose menu [Addition.Offer] can add.
func (v View) HasMenuFor(item uuid.UUID) bool {
	_, onTimeline := v.Stays.Find(item)
	_, postal := v.EnteredPostalAddress(item)
	return v.Listed() && (onTimeline || postal || slices.ContainsFunc(v.Chronicle.Retractions(), func(r domain.Retraction) bool { return r.Item == item }))
}

// DossierDownloads are the two files below a page.
func DossierDownloads(env ui.Env, below string) []ui.Link {
	return []ui.Link{
		{Text: env.Text("dossier.readable"), URL: below + "/export?format=html"},
		{Text: env.Text("dossier.json"), URL: below + "/export?format=json"},
	}
}
