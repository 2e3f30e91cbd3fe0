"""Makes `schema.json` and `types.d.ts` from the classes that are stored and sent."""
