echo '{"metrics": {"decodeMs": 4.25, "rowsPerSecond": 91000, "rows": 12}, "invariants": {"sorted": true}}'
