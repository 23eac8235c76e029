package sheet

import (
	"bytes"
	"regexp"
	"strings"
)

// markup begins what many programs export under the name XLS.
var markup = regexp.MustCompile(`^\s*(?i:<\?xml|<!doctype|<html|<table|<meta|<style|MIME-Version:)`)

// encryptedPackage is the stream of an old Office container that holds an encrypted workbook, named in UTF-16.
var encryptedPackage = []byte(strings.Join(strings.Split("EncryptedPackage", ""), "\x00"))

func isZIP(data []byte) bool {
	return bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("PK\x05\x06"))
}

// foreignFile names what people take for a table, by its content: names of files mislead.
func foreignFile(data []byte) (Cause, bool) {
	switch container := bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")); {
	case container && bytes.Contains(data, encryptedPackage):
		return Protected, true
	case container:
		return OldWorkbook, true
	case bytes.HasPrefix(data, []byte("%PDF-")):
		return PDF, true
	}
	return "", false
}
