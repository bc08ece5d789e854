import * as z from 'zod';

type Schema = z.core.JSONSchema.JSONSchema;

/**
 * An input as a model is shown it: names, types and descriptions. Limits and defaults would be on
 * the bill of every request, and a call that breaks a limit is told so when it is admitted.
 */
export function toolSchema(input: z.ZodObject): Schema {
  return lean(z.toJSONSchema(input, { io: 'input' }));
}

function lean(schema: Schema): Schema {
  const { type, description, required, items, properties, anyOf } = schema;
  return {
    ...{ type, description, enum: schema.enum, required },
    anyOf: anyOf?.map(lean),
    items: items && lean(items as Schema),
    properties:
      properties &&
      Object.fromEntries(
        Object.entries(properties).map(([name, field]) => [name, lean(field as Schema)]),
      ),
  };
}
