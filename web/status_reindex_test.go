package web_test

import (
	"testing"

	"domicile/domain/account"
)

func TestTheStatusPageAsksForAReindexAfterAnUpgradeOfICU(t *testing.T) {
	s := serve(t)
	admin := s.clientOf(s.user(account.Admin))
	s.CatchUp()
	admin.open("/status").hides("domicile reindex")

	s.Exec(`UPDATE pg_collation SET collversion = '1.0' WHERE collname = 'dictionary'`)

	admin.open("/status").shows("domicile reindex").hides("Everything is running")
}
