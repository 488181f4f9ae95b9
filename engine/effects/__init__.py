"""The effect language. Each of its words is one record, in `verbs` or in `triggers`."""
