package db

import (
	"context"
	"database/sql"
	"strconv"
	"strings"
)

// All runs a query, and returns what scan makes of each row. The list is never nil.
func All[T any](ctx context.Context, q Querier, scan func(rows *sql.Rows, into *T) error, query string, args ...any) ([]T, error) {
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	all := []T{}
	for rows.Next() {
		var one T
		if err := scan(rows, &one); err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, rows.Err()
}

// Column runs a query for one column, and returns its values.
func Column[T any](ctx context.Context, q Querier, query string, args ...any) ([]T, error) {
	return All(ctx, q, func(rows *sql.Rows, into *T) error { return rows.Scan(into) }, query, args...)
}

// Changed runs a statement, and reports whether it inserted, updated or deleted any row.
func Changed(ctx context.Context, q Querier, query string, args ...any) (bool, error) {
	result, err := q.ExecContext(ctx, query, args...)
	if err != nil {
		return false, err
	}
	count, err := result.RowsAffected()
	return count > 0, err
}

// Args gathers the arguments of a statement that is built in parts. SQLite takes up to 32,766.
type Args []any

// Add appends values, and returns their placeholders in brackets, such as "($3,$4)".
func (a *Args) Add(values ...any) string {
	placeholders := make([]string, len(values))
	for i := range values {
		placeholders[i] = "$" + strconv.Itoa(len(*a)+i+1)
	}
	*a = append(*a, values...)
	return "(" + strings.Join(placeholders, ",") + ")"
}

// List is Add for the right side of IN. The list may not be empty.
func (a *Args) List(values []string) string {
	all := make([]any, len(values))
	for i, value := range values {
		all[i] = value
	}
	return a.Add(all...)
}
