package domain_test

import (
	"testing"

	"domicile/domain"
	"domicile/internal/eventstore"
)

func TestNoEventKeepsANameAnAddressOrACorrectionToItself(t *testing.T) {
	domain.EventsFitTheirFields(t, eventstore.PersonEvents())
}
