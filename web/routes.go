package web

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"domicile/domain/account"
	"domicile/internal/sso"
	"domicile/static"
)

// routes lists every page under the least role that may use it.
func (s *server) routes(r chi.Router) {
	r.Method(http.MethodGet, "/static/{file}", static.Handler())

	anyone := gate{server: s, router: r, needs: nobody}
	anyone.get("/login", s.loginPage)
	guessing := gate{server: s, router: r.With(s.perClient(signInsPerMinute)), needs: nobody}
	guessing.post("/login", s.login)
	guessing.post("/login/demo", s.loginToDemo)
	guessing.get("/login/sso", s.beginSingleSignOn)
	guessing.get(sso.CallbackPath, s.finishSingleSignOn)
	guessing.forms(setUpForm, welcomeForm)

	employee := gate{server: s, router: r, needs: account.Employee}
	employee.get("/", s.start)
	employee.get("/freshness", s.freshness)
	employee.get("/progress", s.progress)
	employee.post("/address-fields", s.addressFields)
	employee.postOr("/logout", s.logout, loggedOutAlready)
	employee.get("/account", s.ownAccount)
	employee.post("/account/sign-out-elsewhere", s.logoutElsewhere)
	employee.get("/me", s.me)
	employee.get("/me/export", s.exportMe)
	employee.forms(changePasswordForm, requestMoveForm, requestCorrectionForm, withdrawForm)

	viewer := gate{server: s, router: r, needs: account.Viewer}
	viewer.get("/people", s.people)
	viewer.export("/people", exportPeople)
	viewer.get("/people/{id}", s.person)
	viewer.get("/addresses", s.addresses)
	viewer.export("/addresses", exportAddresses)
	viewer.get("/requests", s.requests)
	viewer.export("/requests", exportRequests)
	viewer.get("/changes", s.changes)
	viewer.export("/changes", exportChanges)
	viewer.get("/imports", s.imports)
	viewer.export("/imports", exportImports)
	viewer.get("/imports/{id}", s.importPage)
	viewer.get("/handovers", s.handovers)
	viewer.export("/handovers", exportHandovers)
	viewer.longWork().get("/handovers/preview", s.previewHandover)
	viewer.get("/handovers/{id}", s.handover)
	viewer.export("/handovers/{id}", exportHandover)
	viewer.get(repairsPath, s.repairs)
	viewer.export(repairsPath, exportRepairs)
	viewer.get(repairsPath+"/{id}", s.repairPage)
	viewer.get("/reports", s.reports)
	for _, report := range reports {
		viewer.get("/reports/"+report.name, s.report(report))
		viewer.export("/reports/"+report.name, report.export)
	}

	editor := gate{server: s, router: r, needs: account.Editor}
	editor.forms(forms...)
	editor.get("/people/{id}/export", s.exportPerson)
	editor.forms(approveForm, closeAsDoneForm, declineForm)
	editor.longWork().forms(closeHandoverForm)
	editor.forms(voidHandoverForm)
	editor.get(uploadPath, s.uploadPage)
	editor.post(uploadPath, s.upload)
	editor.post(uploadPath+"/{secret}/reading", s.drafting(s.readAgain))
	editor.get(uploadPath+"/{secret}/columns", s.drafting(s.columnsPage))
	editor.post(uploadPath+"/{secret}/columns", s.drafting(s.confirmColumns))
	editor.get(uploadPath+"/{secret}/preview", s.drafting(s.previewPage))
	editor.post(uploadPath+"/{secret}/preview", s.orItsImport(s.drafting(s.submitPreview)))
	editor.get(uploadPath+"/{secret}/refused", s.drafting(s.refusedRows))
	editor.post(uploadPath+"/{secret}/discard", s.discardUpload)
	for path, read := range map[string]repairReader{undoPath + "{id}": s.readUndo, renamePath: readRename, correctPath: readCorrection} {
		editor.get(path, s.repairing(read))
		editor.post(path, s.repairing(read))
	}

	admin := gate{server: s, router: r, needs: account.Admin}
	admin.get("/accounts", s.accounts)
	admin.export("/accounts", exportAccounts)
	admin.get("/accounts/{id}", s.account)
	admin.get("/accounts/invite-employees", s.previewInvitations)
	admin.longWork().post("/accounts/invite-employees", s.inviteEmployees)
	admin.forms(inviteForm, changeRoleForm, renameAccountForm, linkPersonForm, unlinkIdentityForm, resetPasswordForm, disableForm, enableForm)
	admin.forms(eraseForm, redactAddressForm, placeHoldForm, liftHoldForm, setRetentionForm)
	admin.longWork().forms(eraseLeaversForm)
	admin.export("/people/{id}/erase", exportPayrollNumbers)
	admin.export("/retention/erase", exportPayrollNumbersOfLeavers)
	admin.get("/retention", s.retention)
	admin.export("/retention", exportRetention)
	admin.get("/tokens", s.tokens)
	admin.export("/tokens", exportTokens)
	admin.forms(createTokenForm, revokeTokenForm)
	admin.get("/status", s.status)
	admin.post("/status/rebuild", s.rebuild)
	admin.get("/exports", s.exports)
	admin.export("/exports", exportExports)
}

// forms has one entry for each command about a person.
var forms = []formKind{
	registerForm, retractRegistrationForm, reinstateRegistrationForm,
	moveForm, correctAddressForm, correctMoveDateForm, retractMoveForm, reinstateMoveForm,
	renameAddressForm, retractRenamingForm, reinstateRenamingForm,
	changeNameForm, retractNameChangeForm, reinstateNameChangeForm,
	transferForm, retractTransferForm, reinstateTransferForm,
	correctDetailsForm, changeEmailForm, changeNumberForm,
	endEmploymentForm, retractEmploymentEndForm, resumeEmploymentForm,
	correctEmploymentDatesForm, retractEmploymentForm, reinstateEmploymentForm,
	undoForm,
}

var reports = []reportKind{movesReport, headcountReport, relocationsReport, dataQualityReport}
