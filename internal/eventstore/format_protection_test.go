package eventstore

import "domicile/domain"

var storedProtection = []example[domain.Event]{
	{"PersonProtected", domain.PersonProtected{}, `{}`},
	{"ProtectionLifted", domain.ProtectionLifted{}, `{}`},
}
