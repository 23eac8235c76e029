package commands

import "domicile/domain"

// ResumeEmployment records that a leaver is hired again.
type ResumeEmployment struct {
	Target
	On string `json:"on"`
}

func (ResumeEmployment) Name() string { return "resume-employment" }

func (c ResumeEmployment) parse(in *input) decision {
	on := in.on(c.On)
	return func(p *domain.Person) error { return p.ResumeEmployment(on) }
}
