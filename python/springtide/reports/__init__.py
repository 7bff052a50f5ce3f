"""What every written report shares: its plots and its page."""
