// Command client registers and moves an invented person, through code that a test generates from the OpenAPI document.
package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"os"
	"time"

	"github.com/oapi-codegen/runtime/types"
)

func main() {
	ctx, url, token := context.Background(), os.Args[1], os.Args[2]
	client := must(NewClientWithResponses(url, WithRequestEditorFn(func(_ context.Context, r *http.Request) error {
		r.Header.Set("Authorization", "Bearer "+token)
		return nil
	})))

	registered := must(client.RegisterPersonWithResponse(ctx, &RegisterPersonParams{IdempotencyKey: new("first")}, RegisterPerson{
		FamilyName: new("Quill"), Address: &Address{Street: "Lindenweg 1", PostalCode: new("53111"), City: "Bonn", Country: "DE"},
	})).JSON201
	move := MovePerson{
		Version: registered.Version, On: &types.Date{Time: time.Date(2026, time.March, 1, 0, 0, 0, 0, time.UTC)},
		Address: Address{Street: "Hafenstraße 2", PostalCode: new("24103"), City: "Kiel", Country: "DE"},
	}
	moved := must(client.MovePersonWithResponse(ctx, registered.PersonId, nil, move)).JSON200
	stale := must(client.MovePersonWithResponse(ctx, registered.PersonId, nil, move)).ApplicationproblemJSON409

	person := must(client.GetPersonWithResponse(ctx, moved.PersonId, nil)).JSON200
	addresses := must(client.ListAddressesWithResponse(ctx, &ListAddressesParams{MinPosition: &moved.Position})).JSON200
	fmt.Println(person.Id, person.Address.City, addresses.Items[0].From, stale.Code)
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
