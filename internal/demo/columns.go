package demo

import (
	"context"

	"github.com/google/uuid"
)

// chooseColumns gives an account an employee list that shows the further facts.
func (c *clerk) chooseColumns(ctx context.Context, account uuid.UUID) error {
	return c.app.Office.ChooseColumns(ctx, account, "people", []string{"department", "phone", "site", "custom.contract", "hired_on", "address"})
}
