// A metric's formula, for the selections that only the page knows. C++ has checked its syntax.
import type { MetricData } from "./parts";

/** Takes the values of the metric's inputs. Gives NaN where one is NaN or a divisor is 0. */
export type Formula = (inputs: number[]) => number;

const operations: Record<string, (left: number, right: number) => number> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => (right === 0 ? NaN : left / right),
};

export function compile({ formula, events }: Pick<MetricData, "formula" | "events">): Formula {
  const tokens = formula.match(/[A-Za-z_]\w*|[\d.]+(?:[eE][-+]?\d+)?|\S/g) ?? [];
  let next = 0;

  function chain(operators: string[], operand: () => Formula): Formula {
    let result = operand();
    while (operators.includes(tokens[next])) {
      const [left, operation, right] = [result, operations[tokens[next++]], operand()];
      result = (inputs) => operation(left(inputs), right(inputs));
    }
    return result;
  }

  function factor(): Formula {
    const token = tokens[next++];
    if (token === "(") {
      const inner = sum();
      next++;
      return inner;
    }
    if (token === "-") {
      const negated = factor();
      return (inputs) => -negated(inputs);
    }
    const input = events.indexOf(token);
    return input >= 0 ? (inputs) => inputs[input] : () => Number(token);
  }

  const sum = (): Formula => chain(["+", "-"], () => chain(["*", "/"], factor));
  return sum();
}
