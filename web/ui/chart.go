package ui

import (
	"fmt"
	"slices"
)

// Charts are SVG with attributes only, which the content security policy allows. Widths are
// percentages and there is no viewBox, so they fit any screen while their text keeps its size.

const (
	plotHeight = 180
	gridLines  = 4
	maxLabels  = 8
)

// Bar is one row of a bar chart.
type Bar struct {
	Label string
	Value int
	URL   string // of the list that has that many
}

// Column is one pair of a column chart.
type Column struct {
	Label         string
	First, Second int
}

func percent(part, whole float64) string { return fmt.Sprintf("%.3f%%", 100*part/max(whole, 1)) }

func longest(bars []Bar) float64 {
	return float64(slices.MaxFunc(bars, func(a, b Bar) int { return a.Value - b.Value }).Value)
}

// gridStep is the smallest of 1, 2, 5, 10, 20 … with which the grid reaches above every column.
func gridStep(columns []Column) int {
	highest := 0
	for _, c := range columns {
		highest = max(highest, c.First, c.Second)
	}
	for power := 1; ; power *= 10 {
		for _, step := range []int{power, 2 * power, 5 * power} {
			if step*gridLines >= highest {
				return step
			}
		}
	}
}

func height(value, step int) int {
	if value == 0 {
		return 0
	}
	return max(1, plotHeight*value/(step*gridLines))
}
