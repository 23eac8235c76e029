package i18n

import (
	"strings"
	"testing"

	"domicile/internal/platform/errclass"
)

func TestEveryClassOfErrorHasItsTexts(t *testing.T) {
	for _, class := range errclass.All() {
		for _, key := range []string{"error." + class.Code + ".title", "error." + class.Code + ".text", "api." + class.Code} {
			for _, l := range locales() {
				if strings.Contains(l.Text(key), "⟦") {
					t.Errorf("%s lacks %s", l.Language(), key)
				}
			}
		}
	}
}
