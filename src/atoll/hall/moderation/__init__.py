"""Who runs the hall: roles, reports, and the record of acts."""
