"""Money and items that several characters share or exchange: funds, payouts, trades, estates."""
