"""What characters owe the GM's world, and what it pays them: charges, arrears, wages and rent."""
