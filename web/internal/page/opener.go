package page

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"

	"domicile/web/ui"
)

// ErrOtherAccount means that another account has signed in since the form was opened.
var ErrOtherAccount = errors.New("the form was opened by another account")

// checkOpener refuses a form that another account opened. All tabs share one session, so the sender
// can change while a form is open. A post that names no opener is its sender's.
func checkOpener(w http.ResponseWriter, r *http.Request, env ui.Env) error {
	if r.Method != http.MethodPost {
		return nil
	}
	opener, err := openerOf(w, r)
	if opener != "" && opener != env.User.Account.String() {
		return ErrOtherAccount
	}
	return err
}

func openerOf(w http.ResponseWriter, r *http.Request) (string, error) {
	if kind, params, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind == "multipart/form-data" {
		return peekOpener(r, params["boundary"]), nil
	}
	r.Body = http.MaxBytesReader(w, r.Body, MaxBody) // only a file may be larger
	values, err := Posted(r)
	return values.Get(ui.Opener), err
}

// peekOpener looks at the first field of a form with a file, and leaves the whole body to be read.
// What is wrong with the body is for its reader to say.
func peekOpener(r *http.Request, boundary string) string {
	const enough = 512
	body := bufio.NewReaderSize(r.Body, enough)
	r.Body = struct {
		io.Reader
		io.Closer
	}{body, r.Body}
	head, _ := body.Peek(enough)
	part, err := multipart.NewReader(bytes.NewReader(head), boundary).NextPart()
	if err != nil || part.FormName() != ui.Opener {
		return ""
	}
	opener, _ := io.ReadAll(part)
	return string(opener)
}
