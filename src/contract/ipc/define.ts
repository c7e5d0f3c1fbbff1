import * as z from 'zod/mini';
import type { Note } from '../notes';

export interface Call<Input, Output> {
  input: z.ZodMiniType<Input>;
  /** Never set: it only carries the type. */
  output?: () => Output;
}

/** `returns<Output>()({ field: schema })` declares a call. Unknown fields are refused. */
export const returns =
  <Output = void>() =>
  <Shape extends z.core.$ZodShape>(shape: Shape): Call<z.infer<z.ZodMiniObject<Shape>>, Output> => ({
    input: z.strictObject(shape) as z.ZodMiniType<z.infer<z.ZodMiniObject<Shape>>>,
  });

export const text = z.string();
export const texts = z.array(text);
export const flag = z.boolean();

/** A change that was made: what else the user should know, and a token for `undo`. */
export interface Done {
  undo?: string;
  notes: Note[];
}
