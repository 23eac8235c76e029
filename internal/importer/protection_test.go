package importer_test

import (
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/access"
	"domicile/internal/exporter"
	"domicile/internal/importer"
	"domicile/internal/testing/apptest"
)

func (r register) protectedNames() []string {
	return r.Strings(`SELECT DISTINCT family_name FROM employees JOIN protections USING (person_id) ORDER BY 1`)
}

func TestProtectionSurvivesExportAndImport(t *testing.T) {
	source := open(t)
	source.Register("Ada", "Quill", apptest.Bonn)
	source.Send(commands.Protect{Target: apptest.After(source.Register("Pia", "Pruitt", apptest.Ulm))})
	file := source.exported(exporter.Options{Format: exporter.XLSX})
	source.run(file, importer.Options{}, outcome{Unchanged: 2})

	empty := register{apptest.Open(t, apptest.On("2026-06-15")), t}
	editor := access.With(t.Context(), access.Of(uuid.New(), account.Access{}, empty.Today()))
	_, err := empty.Importer.Run(editor, file, importer.Options{})
	apptest.Must(t, err)
	equal(t, source.today(), empty.today())
	equal(t, []string{"Pruitt"}, empty.protectedNames())
}

func TestAFileProtectsButLiftsNothing(t *testing.T) {
	r := open(t)
	r.imports("number,name,protected\n1,Ada Quill,\n2,Pia Pruitt,ja\n", plainly, outcome{Registered: 2})
	r.imports("number,name,protected\n1,Ada Quill,TRUE\n2,Pia Pruitt,false\n", plainly, outcome{Updated: 1, Unchanged: 1})
	equal(t, []string{"Pruitt", "Quill"}, r.protectedNames())
}
