package page

import (
	"net/http"

	"domicile/web/internal/deadline"
)

// Long runs a handler as long work. Its place is free again as soon as it begins to answer.
func (s *Server) Long(h Handler) Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		ctx, leave, err := deadline.Admit(r.Context(), s.Admission)
		if err != nil {
			return err
		}
		defer leave()
		return h(leaving{w, leave}, r.WithContext(ctx))
	}
}

// leaving calls leave before it writes, since a client may be slow to read.
type leaving struct {
	http.ResponseWriter
	leave func()
}

func (w leaving) Write(p []byte) (int, error) {
	w.leave()
	return w.ResponseWriter.Write(p)
}

func (w leaving) Unwrap() http.ResponseWriter { return w.ResponseWriter }
