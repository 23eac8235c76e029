package importer

import (
	"bytes"
	"compress/flate"
	"encoding/gob"
	"errors"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"domicile/domain"
)

// RemarksPerPage is how many remarks are packed together, and so read at once.
const RemarksPerPage = 50

// Report is what is worth keeping of a file once its import has begun.
type Report struct {
	Header          []string // for the refused rows
	Notes           []Problem
	Refused, Warned Remarks
	Missing         []uuid.UUID // their names stay in the register, where an erasure reaches them

	file *File
}

// Remark is a row that has problems.
type Remark struct {
	Row      int
	Number   string
	Name     domain.Name
	Problems []Problem
	Cells    []string // only of a refused row
}

// Remarks are packed, since every row of a large file may have one.
type Remarks struct {
	Count int
	Pages [][]byte

	open   []Remark
	packer *flate.Writer
}

// NewReport returns an empty report, for [Report.Add] to fill.
func NewReport(file *File) *Report { return &Report{Header: file.MappedHeader(), file: file} }

// RemarkOn returns a row's problems in the words of the file.
func (f *File) RemarkOn(r *Row) Remark {
	remark := Remark{Row: r.Number, Number: r.Values.Number, Name: r.Values.Name, Problems: f.ProblemsOf(r)}
	if r.Outcome == Refused {
		remark.Cells = f.Cells(r)
	}
	return remark
}

// Add is for [Options.Visit]. The batch itself lists who was overtaken.
func (r *Report) Add(row *Row) error {
	switch {
	case row.Outcome == Refused:
		return r.Refused.add(r.file.RemarkOn(row))
	case row.Outcome != Overtaken && len(row.Problems) > 0:
		return r.Warned.add(r.file.RemarkOn(row))
	default:
		return nil
	}
}

// Finish returns the report as bytes for [ReadReport], or nil if it has nothing to say.
func (r *Report) Finish(result Result) ([]byte, error) {
	r.Notes = slices.DeleteFunc(slices.Clone(result.Problems), func(p Problem) bool { return p.Row != 0 })
	for _, someone := range result.Missing {
		r.Missing = append(r.Missing, someone.ID)
	}
	if len(r.Notes)+r.Refused.Count+r.Warned.Count+len(r.Missing) == 0 {
		return nil, nil
	}
	var packed bytes.Buffer
	if err := errors.Join(r.Refused.pack(), r.Warned.pack(), gob.NewEncoder(&packed).Encode(r)); err != nil {
		return nil, fmt.Errorf("pack an import's report: %w", err)
	}
	return packed.Bytes(), nil
}

// ReadReport reads what [Report.Finish] returned.
func ReadReport(packed []byte) (*Report, error) {
	var r Report
	if err := gob.NewDecoder(bytes.NewReader(packed)).Decode(&r); err != nil {
		return nil, fmt.Errorf("read an import's report: %w", err)
	}
	return &r, nil
}

func (r *Remarks) add(remark Remark) error {
	if r.open, r.Count = append(r.open, remark), r.Count+1; len(r.open) < RemarksPerPage {
		return nil
	}
	return r.pack()
}

func (r *Remarks) pack() error {
	if len(r.open) == 0 {
		return nil
	}
	if r.packer == nil {
		r.packer, _ = flate.NewWriter(nil, flate.BestSpeed) // it fails only for an unknown level
	}
	var page bytes.Buffer
	r.packer.Reset(&page)
	err := errors.Join(gob.NewEncoder(r.packer).Encode(r.open), r.packer.Close())
	r.Pages, r.open = append(r.Pages, page.Bytes()), r.open[:0]
	return err
}

// Page returns one page, from 0. There are none beyond the last.
func (r *Remarks) Page(n int) (remarks []Remark, _ error) {
	if n < 0 || n >= len(r.Pages) {
		return nil, nil
	}
	if err := gob.NewDecoder(flate.NewReader(bytes.NewReader(r.Pages[n]))).Decode(&remarks); err != nil {
		return nil, fmt.Errorf("read a page of an import's report: %w", err)
	}
	return remarks, nil
}
