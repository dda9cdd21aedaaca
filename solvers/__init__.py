"""The verbs, and the searches behind them."""
