// A document of its own, because the library's styles and ours would each restyle the other.
const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>API reference · Assay</title>
<link rel="icon" href="/icon.svg">
<link rel="stylesheet" href="/vendor/swagger-ui/swagger-ui.css">
<link rel="service-desc" href="/openapi.json">
<body style="margin: 0">
<nav class="swagger-ui" aria-label="Site" style="padding-top: 1rem"><p class="wrapper"><a href="/">Assay</a> · <a href="/connect">Connect an agent</a></p></nav>
<main id="reference"></main>
<script src="/vendor/swagger-ui/swagger-ui-bundle.js"></script>
<script src="/reference.js"></script>
</html>
`;

export const GET = () => new Response(PAGE, { headers: { "content-type": "text/html; charset=utf-8" } });
