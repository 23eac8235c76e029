package web_test

import (
	"net/http"
	"strings"
	"testing"
)

// proofread fails the test when a page lacks a text, whoever asked for it: a client, a browser or its script.
func proofread(t *testing.T, pages http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		read := &proofreader{ResponseWriter: w}
		pages.ServeHTTP(read, r)
		if marks := unworded.FindAllString(read.page.String(), -1); marks != nil {
			t.Errorf("%s lacks texts: %q", r.URL.RequestURI(), marks)
		}
	})
}

type proofreader struct {
	http.ResponseWriter
	page strings.Builder
}

func (p *proofreader) Write(body []byte) (int, error) {
	if strings.HasPrefix(p.Header().Get("Content-Type"), "text/html") {
		p.page.Write(body)
	}
	return p.ResponseWriter.Write(body)
}

func (p *proofreader) Unwrap() http.ResponseWriter { return p.ResponseWriter }
