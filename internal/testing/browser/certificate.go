package browser

import "github.com/chromedp/cdproto/security"

// AcceptTestCertificate lets this tab open a test's own TLS server, whose certificate no authority has signed.
func (tab *Tab) AcceptTestCertificate() {
	tab.t.Helper()
	call(tab, security.SetIgnoreCertificateErrors, security.SetIgnoreCertificateErrorsParams{Ignore: true})
}
