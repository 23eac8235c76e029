package api

import (
	"context"

	"cloud.google.com/go/civil"

	"domicile/commands"
	"domicile/projections"
	"domicile/web/api/internal/param"
)

type handoverPreviewInput struct {
	Through      civil.Date `query:"through" doc:"The cut-off. The default is today."`
	PayrollGroup string     `query:"payroll_group" doc:"Leave it out for all together."`
	Position     int64      `query:"position" minimum:"0" doc:"The first page's, so that further pages belong to the same preview."`
	param.Paging
}

type handoverPreview struct {
	Position  int64          `json:"position" doc:"Close with it, and with version, to store just these rows."`
	Version   int            `json:"version"`
	Through   civil.Date     `json:"through"`
	Items     []handoverRow  `json:"items"`
	Next      orNull[string] `json:"next" doc:"Pass it as after, with the same filters and position. Null on the last page."`
	Freshness freshness      `json:"freshness"`
	Notices   []fault        `json:"notices" doc:"Those that closing would give."`

	Renamings []groupRenaming `json:"renamed_groups" doc:"Since the hand-over before. The rows have the present names."`
	Ungrouped ungrouped       `json:"ungrouped"`
}

func (s *server) previewHandover(ctx context.Context, in *handoverPreviewInput) (preview handoverPreview, err error) {
	if in.Through.IsZero() {
		in.Through = s.today(ctx)
	}
	query := projections.PreviewQuery{Paging: in.Page()}
	query.Terms, err = s.Commands.HandoverTerms(ctx, commands.CloseHandover{Through: in.Through.String(), PayrollGroup: in.PayrollGroup})
	if err != nil {
		return preview, err
	}
	if in.Position > 0 {
		query.Position, in.MinPosition = &in.Position, 0 // waiting would not move it
	}
	err = s.await(ctx, in.Awaited(), func() (freshness, error) {
		found, err := s.Reader.PreviewHandover(ctx, query)
		if err != nil {
			return freshness{}, err
		}
		rows := listOf(found.Page, found.Freshness, handoverRowOf)
		preview = handoverPreview{
			found.Terms.Position, found.Ledger.Version(), in.Through, rows.Items, rows.Next, rows.Freshness,
			s.handoverNotices(ctx, found.Terms, query.Terms.Group), groupRenamings(found.Groups.Renamings), ungroupedOf(found.Groups),
		}
		return rows.Freshness, nil
	})
	return preview, err
}
