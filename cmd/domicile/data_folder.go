package main

import "domicile/internal/platform/localpg"

type dataFolderCmd struct{}

func (dataFolderCmd) Run(c *console) error {
	dir, err := localpg.DefaultDir()
	if err != nil {
		return err
	}
	c.printf("%s\n", dir)
	return nil
}
