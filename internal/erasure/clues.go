package erasure

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/domain/batch"
	"domicile/internal/eventstore"
	"domicile/internal/search"
)

// clues are what gives a person or an address away in text that was typed freely. They are kept as by [plain].
type clues struct {
	phrases []string // each says by itself who or what is meant
	words   []string // each is enough in a file's name
}

// telling is the length from which a number, or a name of one part, is a phrase. May, 2024 or 53111 may mean anything.
const telling = 6

// plain leaves the words of a text, without case or accents and with a space around each.
func plain(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) })
	for i, word := range words {
		words[i] = search.Fold(word)
	}
	if len(words) == 0 {
		return ""
	}
	return " " + strings.Join(words, " ") + " "
}

func (c *clues) addPhrase(text string) { c.phrases = including(c.phrases, plain(text)) }

func (c *clues) addName(name domain.Name) {
	if name.Given != "" && name.Family != "" || utf8.RuneCountInString(name.Full()) >= telling {
		c.addPhrase(name.Given + " " + name.Family)
		c.addPhrase(name.Family + " " + name.Given)
	}
	c.words = including(including(c.words, plain(name.Given)), plain(name.Family))
}

func (c *clues) addNumber(number string) {
	if c.words = including(c.words, plain(number)); utf8.RuneCountInString(number) >= telling {
		c.addPhrase(number)
	}
}

func (c *clues) addStreet(a domain.Address) {
	c.addPhrase(a.Street)
	c.addPhrase(strings.TrimFunc(a.Street, func(r rune) bool { return !unicode.IsLetter(r) }))
	c.addPhrase(a.Extra)
}

func including(all []string, one string) []string {
	if one == "" || slices.Contains(all, one) {
		return all
	}
	return append(all, one)
}

func mentions(text string, clues []string) bool {
	text = plain(text)
	return slices.ContainsFunc(clues, func(clue string) bool { return strings.Contains(text, clue) })
}

// findRemarks looks through the free text of some streams, or with nil of all. What is about someone under a legal hold stays.
func (p *Plan) findRemarks(ctx context.Context, phrases []string, within []uuid.UUID) error {
	var (
		text      string
		positions []int64
	)
	rows, _ := p.q.Query(ctx, `
		SELECT concat_ws(' ', data->>'reason', data->>'note', data->>'answer'), array_agg(position) FROM events
		WHERE data ?| '{reason, note, answer}' AND ($1::uuid[] IS NULL OR stream_id = ANY($1)) AND stream_id <> ALL(coalesce($2::uuid[], '{}'))
		  AND stream_id NOT IN (
			SELECT unnest(ARRAY[hold_id, person_id]) FROM holds UNION ALL SELECT request_id FROM requests JOIN holds USING (person_id))
		GROUP BY 1`, within, p.streams())
	_, err := pgx.ForEachRow(rows, []any{&text, &positions}, func() error {
		if mentions(text, phrases) {
			p.remarks = append(p.remarks, positions...)
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("look through the reasons: %w", err)
	}
	return nil
}

// findFiles takes the name of a file that has a clue in it, or that changed nobody but one of the erased.
func (p *Plan) findFiles(ctx context.Context) error {
	var (
		named []uuid.UUID
		id    uuid.UUID
		file  string
		alone bool
	)
	rows, _ := p.q.Query(ctx, `
		SELECT stream_id, data #>> '{source, file}',
		       data->>'planned' = '1' AND EXISTS (SELECT FROM events WHERE batch_id = b.stream_id AND stream_id = ANY($1))
		FROM events b WHERE type = 'BatchStarted' AND data #>> '{source, file}' IS NOT NULL`, p.people)
	_, err := pgx.ForEachRow(rows, []any{&id, &file, &alone}, func() error {
		if alone || mentions(file, p.sought.phrases) || mentions(file, p.sought.words) {
			named = append(named, id)
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("look through the names of imported files: %w", err)
	}
	found, err := eventstore.Fold(ctx, p.q, eventstore.BatchKind, named, eventstore.Latest)
	for _, b := range found.Batches {
		p.Set.Batches = append(p.Set.Batches, b.Then(batch.FileNameErased{}))
	}
	return err
}
