package eventstore

import "domicile/domain/retention"

var storedHolds = []example[retention.HoldEvent]{
	{"HoldPlaced", retention.HoldPlaced{Person: first}, `{"person": FIRST}`},
	{"HoldLifted", retention.HoldLifted{}, `{}`},
	{"HoldErased", retention.HoldErased{}, `{}`},
}

var storedPolicies = []example[retention.PeriodSet]{
	{"RetentionPeriodSet", retention.PeriodSet{Years: 10}, `{"years": 10}`},
	{"RetentionPeriodSet", retention.PeriodSet{}, `{"years": 0}`},
}
