package web_test

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"domicile/internal/testing/apptest"
)

// client visits pages as a browser without JavaScript would.
type client struct {
	t      *testing.T
	origin string
	http   *http.Client
}

// unworded is what a missing message, or a missing argument of one, leaves on a page.
var unworded = regexp.MustCompile(`⟦.*?⟧|&lt;no value&gt;`)

// send takes headers in pairs. Every page that it gets must have all its texts, and tie its forms to its user.
func (c *client) send(method, path, body string, headers ...string) *page {
	c.t.Helper()
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.origin+path, strings.NewReader(body))
	apptest.Must(c.t, err)
	if method == http.MethodPost {
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	request.Host = request.Header.Get("Host")
	response, err := c.http.Do(request)
	apptest.Must(c.t, err)
	defer response.Body.Close()
	source, err := io.ReadAll(response.Body)
	apptest.Must(c.t, err)

	p := &page{client: c, status: response.StatusCode, header: response.Header, path: response.Request.URL.RequestURI(), source: string(source)}
	p.root, err = html.Parse(strings.NewReader(p.source))
	apptest.Must(c.t, err)
	if marks := unworded.FindAllString(p.source, -1); marks != nil {
		c.t.Errorf("%s lacks texts: %q", p.path, marks)
	}
	p.tiesItsForms()
	return p
}

func (c *client) get(path string, headers ...string) *page {
	c.t.Helper()
	return c.send(http.MethodGet, path, "", headers...)
}

// staying follows no redirect.
func (c *client) staying() *client {
	stay := *c.http
	stay.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &client{t: c.t, origin: c.origin, http: &stay}
}

// open gets a page that must be there.
func (c *client) open(path string) *page {
	c.t.Helper()
	return c.get(path).is(http.StatusOK)
}

// page is an answer, after any redirects.
type page struct {
	*client
	status       int
	header       http.Header
	path, source string
	root         *html.Node
}

func (p *page) is(status int) *page {
	p.t.Helper()
	if p.status != status {
		p.t.Fatalf("%.200s answers %d, want %d:\n%.2000s", p.path, p.status, status, textOf(p.root))
	}
	return p
}

func (p *page) shows(texts ...string) *page {
	p.t.Helper()
	shown := textOf(p.root)
	for _, text := range texts {
		if !strings.Contains(shown, text) {
			p.t.Errorf("%.200s does not show %q:\n%.2000s", p.path, text, shown)
		}
	}
	return p
}

// hides fails the test if any of the texts is anywhere in the answer.
func (p *page) hides(texts ...string) *page {
	p.t.Helper()
	answer := p.source + fmt.Sprint(p.header)
	for _, text := range texts {
		if strings.Contains(answer, text) {
			p.t.Errorf("%.200s gives away %q", p.path, text)
		}
	}
	return p
}

// all finds the elements with a tag, or with an attribute, which is written as "id=summary".
func (p *page) all(what string) []*html.Node { return within(p.root, what) }

func (p *page) links() (paths []string) {
	for _, a := range p.all("a") {
		if href := attribute(a, "href"); strings.HasPrefix(href, "/") {
			paths = append(paths, href)
		}
	}
	return paths
}

// fields returns what the form that saves would send, with some fields retyped. They come in pairs.
func (p *page) fields(typed ...string) url.Values {
	p.t.Helper()
	values, form := url.Values{}, p.form()
	for _, input := range within(form, "input") {
		if name := attribute(input, "name"); has(input, "checked") || !slices.Contains([]string{"checkbox", "radio"}, attribute(input, "type")) {
			values.Set(name, attribute(input, "value"))
		} else if !values.Has(name) {
			values[name] = nil
		}
	}
	for _, lines := range within(form, "textarea") {
		if values.Set(attribute(lines, "name"), ""); lines.FirstChild != nil {
			values.Set(attribute(lines, "name"), lines.FirstChild.Data)
		}
	}
	for _, choice := range within(form, "select") {
		values.Set(attribute(choice, "name"), "")
		for _, option := range within(choice, "selected=") {
			values.Set(attribute(choice, "name"), attribute(option, "value"))
		}
	}
	for pair := range slices.Chunk(typed, 2) {
		if !values.Has(pair[0]) {
			p.t.Fatalf("%s has no field %s", p.path, pair[0])
		}
		values.Set(pair[0], pair[1])
	}
	return values
}

func (p *page) submit(typed ...string) *page {
	p.t.Helper()
	return p.send(http.MethodPost, attribute(p.form(), "action"), p.fields(typed...).Encode())
}

// holds fails the test unless the form's fields have these values.
func (p *page) holds(typed ...string) *page {
	p.t.Helper()
	equal(p.t, "the fields of "+p.path, p.fields(typed...), p.fields())
	return p
}

func (p *page) form() *html.Node {
	p.t.Helper()
	forms := within(p.all("main")[0], "method=post")
	if len(forms) != 1 {
		p.t.Fatalf("%s has %d forms that save:\n%.2000s", p.path, len(forms), textOf(p.root))
	}
	return forms[0]
}

func within(root *html.Node, what string) (found []*html.Node) {
	name, value, byAttribute := strings.Cut(what, "=")
	for n := range root.Descendants() {
		if n.Type == html.ElementNode && (n.Data == what || byAttribute && has(n, name) && attribute(n, name) == value) {
			found = append(found, n)
		}
	}
	return found
}

func has(n *html.Node, name string) bool {
	return slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == name })
}

func attribute(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func textOf(root *html.Node) string {
	var words []string
	for n := range root.Descendants() {
		if n.Type == html.TextNode && n.Parent.Data != "option" {
			words = append(words, strings.Fields(n.Data)...)
		}
	}
	return strings.Join(words, " ")
}
