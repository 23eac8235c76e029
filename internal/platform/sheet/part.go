package sheet

import (
	"encoding/xml"
	"errors"
	"io"
	"iter"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Package xml holds a whole token, and all open elements, in memory.
const (
	maxTokenBytes = 1 << 20
	maxDepth      = 64
)

// part walks through one XML file of an archive.
type part struct {
	*archive
	source  io.Reader
	decoder *xml.Decoder
	depth   int
	pending int // bytes read since the last token
}

// element is valid until the walk goes on. What is left unread of it is skipped.
type element struct {
	part  *part
	name  string
	attrs []xml.Attr
}

// walk yields the children of a part's root. If it runs to its end, the part was whole and its checksum right.
func (a *archive) walk(name string, maxBytes uint64) iter.Seq[element] {
	return func(yield func(element) bool) {
		file, ok := a.parts[partName(name)]
		if !ok {
			a.fail(Damaged)
			return
		}
		if file.UncompressedSize64 > maxBytes {
			a.fail(TooLargeUnpacked)
			return
		}
		source, err := file.Open()
		if err != nil {
			a.fail(Damaged)
			return
		}
		defer source.Close()
		p := &part{archive: a, source: transform.NewReader(source, unicode.BOMOverride(transform.Nop))}
		p.decoder = xml.NewDecoder(p)
		p.decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
		roots := 0
		for root := range (element{part: p}).children {
			roots++
			for child := range root.children {
				if !yield(child) {
					return
				}
			}
		}
		if roots != 1 {
			a.fail(Damaged)
		}
	}
}

func (p *part) Read(buffer []byte) (int, error) {
	n, err := p.source.Read(buffer)
	p.pending += n
	p.allowance -= n
	if p.pending > maxTokenBytes || p.allowance < 0 {
		p.fail(TooLargeUnpacked)
		return 0, p.fault
	}
	return n, err
}

// next returns nil at the end, and after a fault.
func (p *part) next() xml.Token {
	if p.fault != nil {
		return nil
	}
	p.pending = 0
	token, err := p.decoder.Token()
	switch token.(type) {
	case xml.StartElement:
		p.depth++
	case xml.EndElement:
		p.depth--
	}
	if err != nil && !errors.Is(err, io.EOF) || p.depth > maxDepth {
		p.fail(Damaged)
		return nil
	}
	return token
}

func (e element) children(yield func(element) bool) {
	p := e.part
	for depth := p.depth; p.depth >= depth; {
		switch token := p.next().(type) {
		case nil:
			return
		case xml.StartElement:
			if p.depth == depth+1 && !yield(element{p, token.Name.Local, token.Attr}) {
				return
			}
		}
	}
}

// appendText stops adding once the text is much too long for a cell.
func (e element) appendText(text []byte) []byte {
	p := e.part
	for depth := p.depth; p.depth >= depth; {
		switch token := p.next().(type) {
		case nil:
			return text
		case xml.CharData:
			if len(text) < maxTokenBytes {
				text = append(text, token...)
			}
		}
	}
	return text
}

func (e element) attr(name string) string {
	for _, attr := range e.attrs {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

func (e element) flag(name string) bool { return e.attr(name) == "1" || e.attr(name) == "true" }
