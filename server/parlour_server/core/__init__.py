"""What every feature stands on: dispatch, the transaction, the outbox, timers and the database."""
