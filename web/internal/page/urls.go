package page

import (
	"net/url"
	"slices"

	"github.com/google/uuid"

	"domicile/domain/batch"
	"domicile/internal/repair"
)

// PersonURL is a person's page.
func PersonURL(id uuid.UUID) string { return "/people/" + id.String() }

// FormURL opens a command's form, about an item if one is given.
func FormURL(person uuid.UUID, command, item string) string {
	if item == "" || item == uuid.Nil.String() {
		return PersonURL(person) + "/" + command
	}
	return PersonURL(person) + "/" + command + "?item=" + url.QueryEscape(item)
}

// AccountURL is an account's page.
func AccountURL(id uuid.UUID) string { return "/accounts/" + id.String() }

// ChangesSection is the entry in the navigation that all changes and imports belong to.
const ChangesSection = "/changes"

// ChangesURL lists the changes of one "person", "account" or "batch".
func ChangesURL(filter string, id uuid.UUID) string {
	return ChangesSection + "?" + url.Values{filter: {id.String()}}.Encode()
}

// ImportURL is the page of an import that has begun.
func ImportURL(id uuid.UUID) string { return BatchURL(batch.Import, id) }

// BatchURL is empty for a kind that has no page.
func BatchURL(kind batch.Kind, id uuid.UUID) string {
	if kind == batch.Import {
		return "/imports/" + id.String()
	}
	if slices.Contains(repair.Kinds, kind) {
		return RepairURL(id)
	}
	return ""
}

// The list of repairs, and the previews of each kind.
const (
	RepairsPath = "/repairs"
	RenamePath  = RepairsPath + "/rename"
	CorrectPath = RepairsPath + "/correct"
	UndoPath    = RepairsPath + "/undo/"
)

// RepairURL is the page of a repair that has begun.
func RepairURL(id uuid.UUID) string { return RepairsPath + "/" + id.String() }

// UploadPath is where an import begins.
const UploadPath = "/imports/new"
