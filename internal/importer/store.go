package importer

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"domicile/commands"
)

// storeChunk is how many people share a transaction, which every other save waits for.
const storeChunk = 250

// store returns how many of the rows were confirmed as stored.
func (im *Importer) store(ctx context.Context, turn turn, rows []*row, progress func(done, total int)) (done int, err error) {
	// People with a number go first, so that no generated number can take one that a later row has.
	rows = slices.Concat(slices.DeleteFunc(slices.Clone(rows), numberless), slices.DeleteFunc(slices.Clone(rows), numbered))
	options := commands.Options{Batch: uuid.New(), AcceptWarnings: true}
	for chunk := range slices.Chunk(rows, storeChunk) {
		if err = turn.check(ctx); err == nil {
			_, err = im.Commands.SendAll(ctx, options, steps(chunk))
		}
		if err != nil {
			return done, fmt.Errorf("store the rows from %d on: %w", chunk[0].number, err)
		}
		if done += len(chunk); progress != nil {
			progress(done, len(rows))
		}
	}
	return done, nil
}
