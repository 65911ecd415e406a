"""HTTP, and the download of PDFs. Converting never imports this."""
