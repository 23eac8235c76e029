package account

import (
	"slices"

	"github.com/google/uuid"
)

// Role says what an account may do. Each includes those before it.
type Role string

// An employee sees their own record; a viewer reads everything; an editor
// changes people; an admin manages accounts and the register itself.
const (
	Employee Role = "employee"
	Viewer   Role = "viewer"
	Editor   Role = "editor"
	Admin    Role = "admin"
)

// Roles lists them from the least to the most powerful.
func Roles() []Role { return []Role{Employee, Viewer, Editor, Admin} }

// Includes reports whether r may do all that another role may. An unknown role neither includes nor is included.
func (r Role) Includes(other Role) bool {
	needed := slices.Index(Roles(), other)
	return needed >= 0 && slices.Index(Roles(), r) >= needed
}

func (r Role) check(kind Kind) error {
	if !r.Includes(Employee) || kind == Program && r == Employee {
		return refuse("role", "role.unknown")
	}
	return nil
}

// ChangeRole is refused for one's own account, so that the last admin cannot shut the office out by a slip.
// The account keeps its access, unless it becomes an employee's.
func (a *Account) ChangeRole(to Role, by uuid.UUID) error {
	if to == Employee {
		return a.ChangeRoleAndAccess(to, Access{}, by)
	}
	return a.ChangeRoleAndAccess(to, a.state.Access, by)
}

// ChangeRoleAndAccess changes both at once, so that there is no moment in which the new role sees everyone.
func (a *Account) ChangeRoleAndAccess(to Role, access Access, by uuid.UUID) error {
	switch err := to.check(a.state.Kind); {
	case err != nil:
		return err
	case to == a.state.Role:
		return a.ChangeAccess(access)
	case by == a.ID():
		return refuse("", "account.own")
	case to == Admin && a.state.Access.Scope != Scope{} && access.Scope != Scope{}:
		return refuse("role", "role.scoped")
	}
	if err := access.check(to); err != nil {
		return err
	}
	a.applyChange(RoleChanged{Role: to})
	a.setAccess(access)
	return nil
}

// RoleChanged takes effect on the next request, also for those who are signed in.
type RoleChanged struct {
	Role Role `json:"role"`
}

func (RoleChanged) Type() string     { return "RoleChanged" }
func (e RoleChanged) apply(s *State) { s.Role = e.Role }
