package review

// ChangeIDs lists the open changes of the nearest project. It is for completion, and so ignores errors.
func (r *Reviewer) ChangeIDs() []string {
	project, err := r.Repo().Project()
	if err != nil {
		return nil
	}
	defer project.Close()
	ids, _ := project.OpenChanges()
	return ids
}

// Capabilities lists the baselines of the nearest project. It is for completion, and so ignores errors.
func (r *Reviewer) Capabilities() []string {
	project, err := r.Repo().Project()
	if err != nil {
		return nil
	}
	defer project.Close()
	names, _ := project.Capabilities()
	return names
}
