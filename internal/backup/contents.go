package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"domicile/internal/platform/schema"
)

// contents sorts an archive's entries. What is not the register's may need extensions, roles or
// schemas that the target lacks, and must not keep the register from being restored.
type contents struct {
	home    string   // the schema that held the register
	own     string   // its entries, as pg_restore's --use-list takes them
	foreign []string // the rest, in words
}

// An entry of "pg_restore --list --verbose" has an id, a kind, then its schema, name and owner, then the ids that it needs.
var (
	entry    = regexp.MustCompile(`(?m)^(\d+); \d+ \d+ (.*) \S*\n(?:;\tdepends on:(.*))?`)
	homeMark = regexp.MustCompile(`(?m)^\d+; \d+ \d+ FUNCTION (.+) take_append_lock\(\) `)
	// scaffold matches what the target has of its own, and what only describes the archive.
	scaffold = regexp.MustCompile(`^((ENCODING|STDSTRINGS|SEARCHPATH|DATABASE|DATABASE PROPERTIES|SCHEMA) - |EXTENSION - pg_trgm$)`)
)

// parts are the kinds of entry that belong to whatever they need.
var parts = []string{
	"TABLE DATA", "SEQUENCE", "SEQUENCE SET", "SEQUENCE OWNED BY", "DEFAULT", "CONSTRAINT", "CHECK CONSTRAINT", "FK CONSTRAINT", "INDEX", "TRIGGER",
}

// contentsOf reads the archive's table of contents. Of several registers, it takes the one in the preferred schema.
func (t tools) contentsOf(ctx context.Context, f *File, preferred string) (contents, error) {
	var listing strings.Builder
	list := t.tool(ctx, "pg_restore", "--format=custom", "--list", "--verbose")
	list.Stdin = f.archive()
	err := list.stream(ctx, func(lines io.Reader) error {
		_, err := io.Copy(&listing, lines)
		return err
	})
	if err != nil {
		return contents{}, err
	}
	home, err := homeIn(listing.String(), preferred)
	if err != nil {
		return contents{}, err
	}
	objects, err := schema.Objects(f.Schema)
	return sortEntries(listing.String(), home, objects), err
}

func homeIn(listing, preferred string) (string, error) {
	var homes []string
	for _, match := range homeMark.FindAllStringSubmatch(listing, -1) {
		homes = append(homes, match[1])
	}
	switch {
	case len(homes) == 0:
		return "", errors.New("it holds no register")
	case len(homes) == 1:
		return homes[0], nil
	case slices.Contains(homes, preferred):
		return preferred, nil
	default:
		return "", fmt.Errorf("it holds a register in each of the schemas %s: create the one that you want, and put it first in the search path", strings.Join(homes, ", "))
	}
}

// sortEntries relies on pg_dump's order, in which an entry follows all that it needs.
func sortEntries(listing, home string, objects []schema.Object) contents {
	c := contents{home: home}
	kinds, scaffolding := map[string]string{}, map[string]bool{} // by id: the register's entries, and those that need no restoring
	for _, match := range entry.FindAllStringSubmatch(listing, -1) {
		id, what := match[1], match[2]
		if scaffolding[id] = scaffold.MatchString(what); scaffolding[id] {
			continue
		}
		needs := slices.DeleteFunc(strings.Fields(match[3]), func(id string) bool { return scaffolding[id] })
		kind, name, atHome := strings.Cut(what, " "+home+" ")
		name, _, _ = strings.Cut(name, "(")

		isPart := slices.Contains(parts, kind) && len(needs) > 0 && !slices.ContainsFunc(needs, func(id string) bool { return kinds[id] == "" })
		if kind == "TRIGGER" { // the archive does not say that one needs a function which it lacks
			isPart = isPart && slices.ContainsFunc(needs, func(id string) bool { return kinds[id] == "FUNCTION" })
		}
		if atHome && (isPart || slices.Contains(objects, schema.Object{Kind: kind, Name: name})) {
			kinds[id] = kind
			c.own += id + ";\n"
		} else {
			c.foreign = append(c.foreign, what)
		}
	}
	return c
}
