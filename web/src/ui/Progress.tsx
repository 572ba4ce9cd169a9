import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { Job } from "../library/useJob";
import { Message } from "./Message";
import { Outcome } from "./Outcome";

const TITLES = { input: "That does not work", limit: "Unknown", fault: "Something went wrong" };

interface Props {
  job: Job<unknown>;
  activity: string;
  /** What to read while waiting. */
  children?: ComponentChildren;
}

/** All that a job can show but its value: that it is running, was stopped, or has failed. */
export function Progress({ job, activity, children }: Props) {
  const again = <button onClick={job.restart}>Try again</button>;
  switch (job.status) {
    case "slow":
      return (
        <Outcome tone="busy" title={`${activity}…`}>
          <div class="row">
            <button onClick={job.stop}>Stop</button>
            <Stopwatch />
          </div>
          {children && <p class="muted">{children}</p>}
        </Outcome>
      );
    case "stopped":
      return (
        <Outcome tone="unknown" title="Unknown">
          <p>The work was stopped before it had an answer.</p>
          {again}
        </Outcome>
      );
    case "failed":
      return (
        <Outcome tone={job.failure.kind === "limit" ? "unknown" : "error"} title={TITLES[job.failure.kind]}>
          <p>
            <Message text={job.failure.message} />
          </p>
          {job.failure.kind !== "input" && again}
        </Outcome>
      );
    default:
      return null;
  }
}

/** It is hidden from screen readers, which would read out every second. */
function Stopwatch() {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const began = performance.now();
    const timer = setInterval(() => setSeconds(Math.round((performance.now() - began) / 1000)), 1000);
    return () => clearInterval(timer);
  }, []);
  return (
    <span class="muted" aria-hidden="true">
      {seconds > 0 && `${seconds} s`}
    </span>
  );
}
