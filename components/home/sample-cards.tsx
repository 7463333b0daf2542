import { SAMPLES } from "@/lib/grade/samples";

export function SampleCards() {
  return (
    <section aria-labelledby="samples-title">
      <h2 id="samples-title" className="mb-3 text-sm text-muted">
        Or try a sample: two made-up APIs that come with Assay, graded by the same code.
      </h2>
      <ul className="grid gap-3 sm:grid-cols-2">
        {SAMPLES.map(({ host, name, description }) => (
          <li key={host}>
            <a
              href={`/grade/${host}`}
              className="group block h-full rounded-lg border bg-surface p-4 hover:border-edge"
            >
              <span className="flex items-center gap-2">
                <span className="font-serif text-xl">{name}</span> <span className="tag">Sample</span>
                <span aria-hidden className="ml-auto text-muted group-hover:text-accent">
                  →
                </span>
              </span>
              <span className="mt-1 block text-sm text-muted">{description}</span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
