package eventstore

import "domicile/domain"

var storedPostalAddresses = []example[domain.Event]{
	{
		"PostalAddressSet",
		domain.PostalAddressSet{PostalAddress: first, Address: address, On: march, Until: april},
		`{"postal_address": FIRST, "address": ADDRESS, "on": "2026-03-01", "until": "2026-04-02"}`,
	},
	{"PostalAddressEnded", domain.PostalAddressEnded{PostalAddress: first, On: april}, `{"postal_address": FIRST, "on": "2026-04-02"}`},
	{
		"PostalAddressCorrected",
		domain.PostalAddressCorrected{PostalAddress: first, Address: address, Changed: facts("street"), Days: &domain.PostalDays{From: march, Until: april}},
		`{"postal_address": FIRST, "address": ADDRESS, "changed": ["street"], "days": {"from": "2026-03-01", "until": "2026-04-02"}}`,
	},
	{"PostalAddressCorrected", domain.PostalAddressCorrected{PostalAddress: first, Days: &domain.PostalDays{}}, `{"postal_address": FIRST, "days": {}}`},
	{"PostalAddressRetracted", domain.PostalAddressRetracted{PostalAddress: first}, `{"postal_address": FIRST}`},
	{"PostalAddressReinstated", domain.PostalAddressReinstated{PostalAddress: first}, `{"postal_address": FIRST}`},
}
