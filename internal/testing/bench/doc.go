// Package bench measures the product against plain programs that do the same job. "make bench" runs it.
//
// Contenders take turns on one PostgreSQL, with fsync on, and each figure is a ratio within one round.
// All people in it are invented.
package bench
