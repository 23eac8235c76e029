package eventstore

import "domicile/domain"

var storedDistinctions = []example[domain.Event]{
	{"MarkedDistinct", domain.MarkedDistinct{Other: first}, `{"other": FIRST}`},
	{"DistinctMarkRetracted", domain.DistinctMarkRetracted{Other: first}, `{"other": FIRST}`},
}
