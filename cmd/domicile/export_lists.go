package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"time"

	"cloud.google.com/go/civil"
	"github.com/alecthomas/kong"

	"domicile/internal/listing"
	"domicile/internal/office"
	"domicile/internal/platform/dates"
	"domicile/web/i18n"
)

// exportCmd has a subcommand for each described list, with a flag for each of its filters.
type exportCmd struct {
	Flags exportFlags `embed:""`
	kong.Plugins
}

// listCommands declares the subcommands in the only form that kong reads: as structs with tags.
func listCommands() (commands kong.Plugins) {
	for _, d := range listing.All {
		about := d.Describe()
		if about.Help == "" {
			continue
		}
		filters, _ := listing.Outline(d, listing.CommandLine)
		flags := make([]reflect.StructField, len(filters))
		for i, f := range filters {
			flags[i] = reflect.StructField{Name: fmt.Sprint("Filter", i), Type: reflect.TypeFor[string](), Tag: flagTag(f)}
			if f.Kind == listing.OwnFields {
				flags[i].Type, flags[i].Tag = reflect.TypeFor[map[string]string](), flags[i].Tag+` mapsep:"none"`
			}
		}
		tag := reflect.StructTag(fmt.Sprintf(`cmd:"" name:%q help:%q`, about.Name, about.Help))
		command := reflect.StructOf([]reflect.StructField{{Name: "List", Type: reflect.StructOf(flags), Tag: tag}})
		commands = append(commands, reflect.New(command).Interface())
	}
	return commands
}

var placeholders = map[listing.Kind]string{
	listing.Text: "NAME", listing.Search: "WORDS", listing.Country: "CC",
	listing.Day: "DATE", listing.Instant: "INSTANT", listing.ID: "ID", listing.AccountID: "ID",
}

func flagTag(f listing.Filter) reflect.StructTag {
	tag := fmt.Sprintf(`name:%q placeholder:%q`, f.Name, cmp.Or(f.Placeholder, placeholders[f.Kind]))
	if f.Kind == listing.Choice {
		enum, last := strings.Join(f.Choices, ","), len(f.Choices)-1
		if f.Default == "" {
			enum, f.Doc = ","+enum, strings.Join(f.Choices[:last], ", ")+" or "+f.Choices[last]+"."
		}
		tag += fmt.Sprintf(` enum:%q default:%q`, enum, f.Default)
	}
	return reflect.StructTag(tag + fmt.Sprintf(` help:%q`, cmp.Or(f.Help, f.Doc)))
}

// chosenList is the list that the command line names, with the flags that were given.
// Filters on the office's own fields are passed over until knowsFields says that the settings have those.
func chosenList(parsed *kong.Context, settings office.Settings, knowsFields bool) (listing.Table, error) {
	in := &listing.Input{Surface: listing.CommandLine, Values: url.Values{}, Settings: settings, Explain: i18n.For("en").Problem}
	for _, step := range parsed.Path {
		if !slices.Contains(parsed.Selected().Flags, step.Flag) {
			continue
		}
		if own, isOwn := step.Flag.Target.Interface().(map[string]string); !isOwn {
			in.Values.Set(step.Flag.Name, step.Flag.Target.String())
		} else if knowsFields {
			for key, value := range own {
				in.Values.Set(listing.CustomPrefix+key, value)
			}
		}
	}
	i := slices.IndexFunc(listing.All, func(d listing.Descriptor) bool { return d.Describe().Name == parsed.Selected().Name })
	table := listing.All[i].Table(in)
	if len(in.Problems) > 0 {
		flag := strings.Replace(in.Problems[0].Field, listing.CustomPrefix, "custom ", 1)
		return table, flagError{fmt.Errorf("--%s: %s", printable(flag), sentences(in.Problems[0]))}
	}
	return table, nil
}

// Validate refuses wrong filters before the database is opened.
func (exportCmd) Validate(parsed *kong.Context) error {
	if len(parsed.Selected().Children) > 0 {
		return errors.New("name a list, such as people")
	}
	// The office's date order is not known yet, so only what is wrong under each is refused here.
	var err error
	for _, order := range []dates.Order{dates.DayFirst, dates.MonthFirst, dates.Unsettled} {
		if _, err = chosenList(parsed, office.Settings{DateOrder: order, Today: civil.DateOf(time.Now())}, false); err == nil {
			break
		}
	}
	return err
}

// Run serves every list: kong calls the Run of a command's parent when the command has none.
func (e exportCmd) Run(ctx context.Context, parsed *kong.Context, db *database, c *console) error {
	return e.Flags.export(ctx, db, c, func(settings office.Settings) (listing.Table, error) { return chosenList(parsed, settings, true) })
}
