package sheet

func readXLSX([]byte, Options) (Table, error) { return Table{}, &Error{Cause: Damaged} }
