package projections

import (
	"context"
	"fmt"
)

// Choices are the values that filters and forms offer.
type Choices struct {
	Departments   []string
	PayrollGroups []string
	Countries     []string
	Empty         bool // nobody is registered
}

// Choices returns the values that anyone has, had or will have.
func (r *Reader) Choices(ctx context.Context) (Choices, error) {
	return r.choices(ctx, employees.Table, residences.Table)
}

func (r *Reader) choices(ctx context.Context, people, addresses string) (Choices, error) {
	var c Choices
	err := r.pool.QueryRow(ctx, `SELECT `+
		distinct(people, "department")+`, `+distinct("employees", "payroll_group")+`, `+distinct(addresses, "country")+`,
		NOT EXISTS (SELECT FROM employees)`).Scan(&c.Departments, &c.PayrollGroups, &c.Countries, &c.Empty)
	if err != nil {
		return Choices{}, fmt.Errorf("read the filters' choices: %w", err)
	}
	return c, nil
}

// distinct hops through the column's index from value to value, instead of reading every row.
func distinct(table, column string) string {
	return fmt.Sprintf(`ARRAY(
		WITH RECURSIVE hop (value) AS (
			SELECT min(%[2]s) FROM %[1]s WHERE %[2]s > ''
			UNION ALL
			SELECT (SELECT min(%[2]s) FROM %[1]s WHERE %[2]s > value) FROM hop WHERE value IS NOT NULL
		) SELECT value FROM hop WHERE value IS NOT NULL LIMIT 1000)`, table, column)
}
