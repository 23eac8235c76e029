package param

// Retention filters the retention list.
type Retention struct {
	Show string `query:"show" enum:"due,held" default:"due" doc:"due is the leavers past the period; held is everyone under a legal hold."`
}
