package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"domicile/domain"
	"domicile/internal/exporter"
	"domicile/web/api/internal/param"
	"domicile/web/internal/download"
)

// export serves a list's file, at "export" below the list. choose reads the filters, and notes on f what is wrong with them.
func export[In interface{ File() param.Export }](s *server, id string, op operation, choose func(ctx context.Context, f *filters, in In) exporter.List) {
	op.path += "/export"
	documented := op.document(http.MethodGet, id, http.StatusOK)
	documented.Responses = map[string]*huma.Response{"200": fileResponse()}
	huma.Register(s.api, documented, func(ctx context.Context, in *In) (*huma.StreamResponse, error) {
		var f filters
		list, asked := choose(ctx, &f, *in), (*in).File()
		options := exporter.Options{Format: asked.Format, Actor: userOf(ctx).Account}
		if options.Separator.UnmarshalText([]byte(asked.Separator)) != nil {
			f.problems = append(f.problems, domain.Problem{Field: "separator", Code: "filter.unknown", Value: asked.Separator})
		}
		if err := f.err(); err != nil {
			return nil, err
		}
		if list.IsReport() && asked.MinPosition > 0 {
			s.Reader.Await(ctx, asked.MinPosition, patience)
		}
		return &huma.StreamResponse{Body: func(ctx huma.Context) {
			r, w := humachi.Unwrap(ctx)
			if err := download.Serve(w, r, s.Admission, s.exporter, list, options); err != nil {
				s.refuse(w, r, err)
			}
		}}, nil
	})
}

func fileResponse() *huma.Response {
	file := &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}
	return &huma.Response{
		Description: "All rows, from one snapshot. Each ends with its stamp, in the column " + exporter.StampColumn + ".",
		Content:     map[string]*huma.MediaType{exporter.CSV.ContentType(): file, exporter.XLSX.ContentType(): file},
		Headers: map[string]*huma.Param{download.StampHeader: {
			Description: "The stamp, also when there are no rows.", Schema: &huma.Schema{Type: huma.TypeString, Format: "date-time"},
		}},
	}
}
