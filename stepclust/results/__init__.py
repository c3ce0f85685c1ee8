"""What a clustering leaves: trees and partitions, their analyses, and their files."""
